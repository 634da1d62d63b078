package home

// storedSpelling is a real path as the disk has it. Linux tells letter case apart.
func storedSpelling(path string) string { return path }
