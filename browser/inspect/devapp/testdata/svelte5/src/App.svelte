<script>
  import Badge from 'badges';
  import Card from './Card.svelte';
</script>

<main>
  <Card><em id="slotted">Sale</em></Card>
  <Badge />
</main>
