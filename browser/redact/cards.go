package redact

import "regexp"

// cardNumber has the prefix, length and grouping of a payment card's number. Its check digit tells it from most order numbers.
var cardNumber = mask{
	pattern: regexp.MustCompile(`\b(?:(?:4\d|5[1-5]|2[2-7]|35|6[025])\d\d(?:[ +-]?\d{4}){3}|3[47]\d\d[ +-]?\d{6}[ +-]?\d{5})\b`),
	keep:    Mask,
	luhn:    true,
}

func passesLuhn(number string) bool {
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
