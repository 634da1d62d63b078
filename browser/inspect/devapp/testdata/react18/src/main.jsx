import { Badge } from 'badges';
import { createRoot } from 'react-dom/client';
import { Card } from './Card.jsx';

function App() {
  return (
    <main>
      <Card />
      <Badge />
    </main>
  );
}

createRoot(document.getElementById('root')).render(<App />);
