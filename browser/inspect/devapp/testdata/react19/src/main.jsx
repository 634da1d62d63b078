import { createRoot } from 'react-dom/client';
import { Card } from './Card.jsx';
import { Toolbar } from './Toolbar.jsx';

function App() {
  const many = Number(new URLSearchParams(location.search).get('many'));
  return (
    <main>
      {Array.from({ length: many }, (_, i) => <i key={i} />)}
      <Card />
      <Toolbar />
    </main>
  );
}

createRoot(document.getElementById('root')).render(<App />);
