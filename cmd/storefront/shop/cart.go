package shop

import (
	"net/http"
	"slices"
	"strings"
)

const (
	cartCookie = "cart"
	taxPercent = 8
)

// cart holds product ids, repeated once for each unit.
type cart []string

// readCart gives a new visitor two items, so that the cart page has something to review.
func readCart(r *http.Request) cart {
	cookie, err := r.Cookie(cartCookie)
	if err != nil {
		return cart{"mug", "bowl"}
	}
	return slices.DeleteFunc(strings.Split(cookie.Value, "."), func(id string) bool {
		_, found := findProduct(id)
		return !found
	})
}

func (c cart) write(w http.ResponseWriter) {
	http.SetCookie(w, &http.Cookie{Name: cartCookie, Value: strings.Join(c, "."), Path: "/", HttpOnly: true})
}

// changed returns the cart with one unit of add added and one unit of remove removed. Either id may be empty.
func (c cart) changed(add, remove string) cart {
	if i := slices.Index(c, remove); i >= 0 {
		c = slices.Delete(c, i, i+1)
	}
	if _, found := findProduct(add); found {
		c = append(c, add)
	}
	return c
}

type line struct {
	product
	Quantity int
	Amount   cents
}

func (c cart) Lines() (lines []line) {
	wanted := map[string]int{}
	for _, id := range c {
		wanted[id]++
	}
	for _, product := range catalogue {
		if quantity := wanted[product.ID]; quantity > 0 {
			lines = append(lines, line{product, quantity, product.Price * cents(quantity)})
		}
	}
	return lines
}

func (c cart) Subtotal() (sum cents) {
	for _, line := range c.Lines() {
		sum += line.Amount
	}
	return sum
}

func (c cart) Tax() cents   { return c.Subtotal() * taxPercent / 100 }
func (c cart) Total() cents { return c.Subtotal() + c.Tax() }
