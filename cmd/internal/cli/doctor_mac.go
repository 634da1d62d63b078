package cli

import "strings"

// macAdvice returns doctor's extra findings on macOS, about the browser that would be used and about the service.
func macAdvice(goos, program string, hasService bool) (advice []finding) {
	if goos != "darwin" {
		return nil
	}
	if program != "" && !strings.Contains(program, "for Testing") {
		advice = append(advice, levelWarn.finding("macOS cannot tell the review's browser from your everyday one, and may open your links "+
			"in it: run `gloss install-chromium` to get a separate browser"))
	}
	if hasService {
		advice = append(advice, levelOK.finding("the service needs your consent to read a project in Documents, Desktop, Downloads, "+
			"iCloud Drive or on another volume, and asks again after each upgrade; until you consent, reviews work without the branch or kept logins"))
	}
	return advice
}
