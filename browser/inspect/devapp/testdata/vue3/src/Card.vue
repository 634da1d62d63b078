<script setup>
const n = 3;
</script>

<template>
  <section id="card">
    <span id="price" class="price">${{ n }}</span>
    <slot />
    <ul>
      <li class="static">One</li>
      <li class="static">Two</li>
      <li class="static">Three</li>
      <li class="static">Four</li>
      <li class="static">Five</li>
      <li class="static">Six</li>
    </ul>
  </section>
</template>

<style scoped>
.price {
  color: red;
}
</style>
