<script setup>
import { Badge } from 'badges';
import Card from './Card.vue';
</script>

<template>
  <main>
    <Card><em id="slotted">Sale</em></Card>
    <Badge />
  </main>
</template>
