package redact

// A form that is sent with GET puts its secret fields in the URL, under names that may not look secret.

import (
	"hash/maphash"
	"strings"
	"sync"
	"unicode"
)

// maxRemembered bounds the memory. Each keystroke in a secret field adds up to two entries.
const maxRemembered = 20_000

// fields is shared by the whole process, so that every caller of [URL] masks what any tab has seen.
var fields = secretFields{seed: maphash.MakeSeed(), hashes: map[uint64]bool{}}

// secretFields holds hashes, and never the secrets themselves.
type secretFields struct {
	seed maphash.Seed

	mu     sync.Mutex
	hashes map[uint64]bool
	order  []uint64 // the same hashes, oldest first
}

// RememberField makes [URL], [Text] and [Code] mask a parameter that has this secret field's name and value. A value with a digit
// and six or more characters is masked under any name. Other values need the name to match, because a value such as "admin" is also
// an ordinary word.
func RememberField(name, value string) {
	if name != "" {
		fields.add(name, value)
	}
	if len(value) >= 6 && strings.ContainsFunc(value, unicode.IsDigit) {
		fields.add("", value)
	}
}

// RememberMasked repeats [RememberField] after a restart. masked is what [URL] returned for address before the restart.
func RememberMasked(address, masked string) {
	for _, parts := range parameter.compiled().FindAllStringSubmatch(address, -1) {
		if strings.Contains(masked, parts[1]+parts[2]+"="+Mask) {
			RememberField(decode(parts[2]), decode(parts[3]))
		}
	}
}

func (f *secretFields) add(name, value string) {
	hash := f.hash(name, value)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.hashes[hash] {
		return
	}
	if len(f.order) == maxRemembered {
		delete(f.hashes, f.order[0])
		f.order = f.order[1:]
	}
	f.hashes[hash], f.order = true, append(f.order, hash)
}

func (f *secretFields) holds(name, value string) bool {
	named, unnamed := f.hash(name, value), f.hash("", value)
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.hashes[named] || f.hashes[unnamed]
}

// formatting matches the separators that a page may add to a code, or remove, before sending it.
var formatting = newPattern(`[\s-]+`)

func (f *secretFields) hash(name, value string) uint64 {
	return maphash.String(f.seed, name+"="+strings.ToLower(formatting.compiled().ReplaceAllString(value, "")))
}
