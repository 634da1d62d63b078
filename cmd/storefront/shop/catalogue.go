package shop

import (
	"fmt"
	"slices"
)

type cents int

func (c cents) String() string { return fmt.Sprintf("$%d.%02d", c/100, c%100) }

type product struct {
	ID, Name, Glaze, Size, About string
	Price                        cents
	New                          bool
}

var catalogue = []product{
	{ID: "mug", Name: "Morning mug", Glaze: "Terracotta", Size: "350 ml", Price: 1800,
		About: "A thick wall keeps coffee hot, and the handle takes three fingers."},
	{ID: "bowl", Name: "Noodle bowl", Glaze: "Sage", Size: "18 cm across", Price: 2200,
		About: "Deep enough for broth, on a raised foot that stays cool in the hand."},
	{ID: "vase", Name: "Stem vase", Glaze: "Cobalt", Size: "24 cm high", Price: 3600, New: true,
		About: "A narrow neck holds one branch upright. Glazed inside, so it never weeps."},
	{ID: "teapot", Name: "Round teapot", Glaze: "Charcoal", Size: "900 ml", Price: 5800,
		About: "Four cups, a strainer cut into the clay, and a spout that does not drip."},
	{ID: "jug", Name: "Table jug", Glaze: "Honey", Size: "1.2 litres", Price: 4200, New: true,
		About: "For water at dinner, and for tulips the morning after."},
	{ID: "planter", Name: "Sill planter", Glaze: "Rose", Size: "14 cm across", Price: 2800,
		About: "It drains into its own saucer, and fits a narrow window sill."},
}

func findProduct(id string) (product, bool) {
	i := slices.IndexFunc(catalogue, func(p product) bool { return p.ID == id })
	if i < 0 {
		return product{}, false
	}
	return catalogue[i], true
}
