package home

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

	"gloss/sessions"
)

// An anchor is what the bar stores to find an element again. Reviews, journals, drafts and places all hold anchors, inside
// values that Go does not otherwise read. Version 2 renamed keys, and the bar reads only that version.

// anchorV1Start cannot match inside a JSON string, where its quotes would be escaped.
var anchorV1Start = []byte(`{"v":1,"marks":`)

var fingerprintKeysV2 = map[string]string{
	"home": "record", "witnesses": "keyLabels", "fence": "neighbours", "rival": "maxShared", "near": "maxSimilarity",
	"sole": "onlyOfKind", "soleTag": "onlyOfTag", "others": "lookAlikes", "lone": "uniqueText", "tells": "twinDifferences",
	"print": "digest",
}

type jsonObject = map[string]json.RawMessage

// migrateAnchors rewrites each anchor of version 1 in stored JSON, and leaves every other byte as it is.
// Where the JSON is damaged it stops, and leaves that for the caller's decoder to report.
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

// renameFingerprintKeys also renames those of the fingerprint's record.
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
	encoded, _ := json.Marshal(decoded) // What was decoded from JSON cannot fail.
	return encoded
}

// storedAddress is a comment's masked page, and the whole address that earlier releases stored after it.
var storedAddress = regexp.MustCompile(`("page":"(?:[^"\\]|\\.)*"),"address":("(?:[^"\\]|\\.)*")`)

// migrateAddresses replaces each whole address by its digest, so that a session that outlives the upgrade can recover it.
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
