package client

// Lenient parsers for the values of flags, tool arguments and environment variables.

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"gloss/sessions"
	"gloss/supervisor/revisit"
)

// ParseBool also takes yes, no, on and off, in any letter case.
func ParseBool(typed string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(typed)) {
	case "true", "t", "yes", "y", "on", "1":
		return true, nil
	case "false", "f", "no", "n", "off", "0":
		return false, nil
	}
	return false, errors.New("give yes or no")
}

var pixels = regexp.MustCompile(`^(\d{1,6}(?:\.\d{1,2})?|\d,\d{3})\pZ*(?:px|pixels?)?$`)

// ParseWidth reads a width in CSS pixels, such as "390", "390px" or "phone".
func ParseWidth(typed string) (int, error) {
	typed = strings.ToLower(strings.TrimSpace(typed))
	if typed == "mobile" {
		typed = string(sessions.Phone)
	}
	if device, ok := revisit.Devices[sessions.Device(typed)]; ok {
		return device.Width, nil
	}
	if match := pixels.FindStringSubmatch(typed); match != nil {
		if width, _ := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64); width >= 1 { // The pattern admits only numbers.
			return int(math.Round(width)), nil
		}
	}
	return 0, errors.New("give a width in pixels, such as 390, or phone or tablet")
}

var longUnit = regexp.MustCompile(`(h)(?:ou)?rs?|(m)in(?:ute)?s?|(s)ec(?:ond)?s?`)

// ParseDuration reads a time such as "90s", "5 min" or "1h30m". A bare number is seconds.
func ParseDuration(typed string) (time.Duration, error) {
	typed = longUnit.ReplaceAllString(strings.ToLower(strings.Join(strings.Fields(typed), "")), "$1$2$3")
	if _, err := strconv.ParseFloat(typed, 64); err == nil {
		typed += "s"
	}
	duration, err := time.ParseDuration(typed)
	if err != nil || duration < 0 {
		return 0, errors.New("give a time such as 90s or 5m")
	}
	return duration, nil
}
