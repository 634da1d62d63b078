// Refuses fetches beyond loopback, such as the update check that `next dev` makes.
const real = globalThis.fetch;
globalThis.fetch = (u, o) => /^(localhost|127\.0\.0\.1|)$/.test(new URL(u.url ?? u).hostname) ? real(u, o) : Promise.reject(new Error('offline'));
