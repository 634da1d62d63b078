package home

// storedSpelling returns the path unchanged, because Linux paths are case-sensitive.
func storedSpelling(path string) string { return path }
