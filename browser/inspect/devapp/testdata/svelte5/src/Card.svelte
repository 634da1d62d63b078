<script>
  let { n = 3, children } = $props();
</script>

<section id="card">
  <span id="price" class="price">${n}</span>
  {@render children()}
</section>

<style>
  .price {
    color: red;
  }
</style>
