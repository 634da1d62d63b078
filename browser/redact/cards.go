package redact

import (
	"strings"
)

const (
	cardGap = `(?:[ +-]|%20)?`
	// Most cards have four groups of four digits. American Express has 15 digits, and Diners Club 14 or 16.
	cardDigits = `(?:4\d|5[1-5]|2[2-7]|3[0568]|6[025])\d\d(?:` + cardGap + `\d{4}){3}` +
		`|3[47]\d\d` + cardGap + `\d{6}` + cardGap + `\d{5}|3[068]\d\d` + cardGap + `\d{6}` + cardGap + `\d{4}`
)

// cardNumber has the prefix, length and grouping of a payment card's number. The check digit distinguishes it from most order
// numbers. In a URL it may follow a percent-escape.
var cardNumber = mask{
	pattern: newPattern(`(%(?:25)*[0-9A-Fa-f]{2}|\b)(` + cardDigits + `)\b`),
	keep:    "${1}***",
	luhn:    true,
}

func passesLuhn(number string) bool {
	number = strings.ReplaceAll(number, "%20", "")
	sum, double := 0, false
	for i := len(number) - 1; i >= 0; i-- {
		if number[i] < '0' || number[i] > '9' {
			continue
		}
		digit := int(number[i] - '0')
		if double {
			digit = 2*digit%10 + digit/5
		}
		sum, double = sum+digit, !double
	}
	return sum%10 == 0
}
