package home

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

	"gloss/sessions"
)

// An anchor is what the bar stores to find an element again. Reviews, journals, drafts and places all contain anchors,
// inside JSON that Go does not otherwise parse. Version 2 renamed some keys, and the bar reads only version 2.

// anchorV1Start cannot match inside a JSON string, where its quotes would be escaped.
var anchorV1Start = []byte(`{"v":1,"marks":`)

var fingerprintKeysV2 = map[string]string{
	"home": "record", "witnesses": "keyLabels", "fence": "neighbours", "rival": "maxShared", "near": "maxSimilarity",
	"sole": "onlyOfKind", "soleTag": "onlyOfTag", "others": "lookAlikes", "lone": "uniqueText", "tells": "twinDifferences",
	"print": "digest",
}

type jsonObject = map[string]json.RawMessage

// migrateAnchors rewrites each version 1 anchor in stored JSON, and leaves every other byte unchanged. It stops at
// damaged JSON, which the caller's decoder then reports.
func migrateAnchors(content []byte) []byte {
	var migrated []byte
	for {
		at := bytes.Index(content, anchorV1Start)
		if at < 0 {
			break
		}
		var anchor jsonObject
		var fingerprints []json.RawMessage
		decoder := json.NewDecoder(bytes.NewReader(content[at:]))
		if decoder.Decode(&anchor) != nil || json.Unmarshal(anchor["marks"], &fingerprints) != nil {
			break
		}
		for i, fingerprint := range fingerprints {
			fingerprints[i] = renameFingerprintKeys(fingerprint)
		}
		delete(anchor, "marks")
		anchor["v"], anchor["fingerprints"] = []byte("2"), encodeAgain(fingerprints)
		migrated = append(append(migrated, content[:at]...), encodeAgain(anchor)...)
		content = content[at+int(decoder.InputOffset()):]
	}
	if migrated == nil {
		return content
	}
	return append(migrated, content...)
}

// renameFingerprintKeys renames the keys of a fingerprint, and of the record nested in it.
func renameFingerprintKeys(fingerprint json.RawMessage) json.RawMessage {
	var keys jsonObject
	if json.Unmarshal(fingerprint, &keys) != nil || keys == nil { // An element may have no fingerprint.
		return fingerprint
	}
	for old, name := range fingerprintKeysV2 {
		if value, ok := keys[old]; ok {
			delete(keys, old)
			keys[name] = value
		}
	}
	if record, ok := keys["record"]; ok {
		keys["record"] = renameFingerprintKeys(record)
	}
	return encodeAgain(keys)
}

func encodeAgain(decoded any) json.RawMessage {
	encoded, _ := json.Marshal(decoded) // A value that was decoded from JSON always encodes.
	return encoded
}

// storedAddress matches a comment's masked page, and the unmasked address that earlier releases stored after it.
var storedAddress = regexp.MustCompile(`("page":"(?:[^"\\]|\\.)*"),"address":("(?:[^"\\]|\\.)*")`)

// migrateAddresses replaces each unmasked address with its digest, so that a session that survives the upgrade can
// recover the address.
func migrateAddresses(content []byte, key sessions.AddressKey) []byte {
	return storedAddress.ReplaceAllFunc(content, func(match []byte) []byte {
		parts := storedAddress.FindSubmatch(match)
		var address string
		if json.Unmarshal(parts[2], &address) != nil {
			return match
		}
		return fmt.Appendf(nil, `%s,"addressDigest":%q`, parts[1], key.Digest(address))
	})
}
