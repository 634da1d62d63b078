package sessions

func describeChoice(label string) string {
	if label == "" {
		return ""
	}
	return "Use the option “" + label + "”."
}
