package cli

import "strings"

// macAdvice is what doctor adds on macOS about the browser that would be used, and about the service.
func macAdvice(goos, program string, hasService bool) (advice []finding) {
	if goos != "darwin" {
		return nil
	}
	if program != "" && !strings.Contains(program, "for Testing") {
		advice = append(advice, levelWarn.finding("the system cannot tell a review's browser from your own copy of it, and may send it "+
			"your links: run `gloss install-chromium` for one that it can"))
	}
	if hasService {
		advice = append(advice, levelOK.finding("the service needs your consent to read a project in Documents, Desktop, Downloads, "+
			"iCloud Drive or on another volume, and asks again after each upgrade; reviews work meanwhile, without the branch or kept logins"))
	}
	return advice
}
