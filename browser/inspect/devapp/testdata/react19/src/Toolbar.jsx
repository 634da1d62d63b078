/** @jsxImportSource @emotion/react */
import Button from '@mui/material/Button';
import { memo } from 'react';

export const Toolbar = memo(function Toolbar() {
  return (
    <nav id="toolbar" css={{ padding: 8 }}>
      <Button id="library">Buy</Button>
      {['a', 'b'].map((name) => <a key={name} id={name}>{name}</a>)}
    </nav>
  );
});
