package inspect

import (
	"strings"
	"testing"
)

func TestASourceInADeepFolderIsKeptAndCostsNoOtherDetail(t *testing.T) {
	file := strings.Repeat("component/", 200) + "page.html"
	found := locationOf("/app/"+file, "/app")
	got := fit(draft{Details: Details{Source: &Source{File: found.file}, HTML: "<h1>Orders</h1>", Name: "Orders"}})
	if got.Source == nil || got.Source.File != file || got.HTML != "<h1>Orders</h1>" || got.Name != "Orders" {
		t.Errorf("got %+v", got)
	}
}
