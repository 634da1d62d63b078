package search

// Finds a style rule in a style sheet, or in the sheets that it imports.

import (
	"context"
	"path"
	"slices"
	"strings"

	"gloss/browser/inspect/sheet"
)

// maxSheets is how many files are followed for one rule.
const maxSheets = 200

func (s *searcher) findRule(ctx context.Context, sought Rule) Location {
	names, flat := s.resolve(sought.File), sought.Flat()
	var best []Location
	bestScore, tailwind := 0, false
	for i := 0; i < min(len(names), maxSheets); i++ {
		parsed := s.sheet(ctx, names[i])
		tailwind = tailwind || parsed.Tailwind
		for _, imported := range parsed.Imports {
			if name := s.resolveImport(names[i], imported); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		for _, written := range parsed.Rules {
			score := written.Likeness(flat)
			if score > bestScore {
				best, bestScore = nil, score
			}
			if score > 0 && score == bestScore {
				best = append(best, Location{File: s.absolute(names[i]), Line: written.Line})
			}
		}
	}
	switch best = slices.Compact(best); {
	case len(best) == 0 && len(names) == 1 && !tailwind && len(s.sheet(ctx, names[0]).Imports) == 0:
		return Location{File: s.absolute(names[0])}
	case len(best) == 0:
		return Location{Generated: tailwind}
	case len(best) == 1:
		return best[0]
	case best[0].File == best[len(best)-1].File:
		return Location{File: best[0].File}
	}
	return Location{}
}

func (s *searcher) sheet(ctx context.Context, name string) sheet.Sheet {
	parsed, known := s.sheets[name]
	if !known {
		parsed = sheet.Parse(name, s.text(ctx, name))
		s.sheets[name] = parsed
	}
	return parsed
}

// resolveImport resolves an import as CSS, Sass and Less would. For "@/" or "~/" it tries every folder above the importing file.
func (s *searcher) resolveImport(from, imported string) string {
	folders := []string{path.Dir(from)}
	if rest := strings.TrimLeft(imported, "@~"); strings.HasPrefix(rest, "/") {
		for imported = rest; folders[len(folders)-1] != "."; {
			folders = append(folders, path.Dir(folders[len(folders)-1]))
		}
	}
	for _, folder := range folders {
		whole := path.Join(folder, imported)
		dir, base := path.Split(whole)
		for _, stem := range []string{whole, dir + "_" + base, whole + "/index", whole + "/_index"} {
			for _, extension := range []string{"", ".scss", ".css", ".less"} {
				if s.has(stem + extension) {
					return stem + extension
				}
			}
		}
	}
	return ""
}
