package mcpserver

import (
	"reflect"
	"testing"
)

func TestArgumentsOfAnotherTypeAreConverted(t *testing.T) {
	for _, c := range []struct {
		args        any
		given, want string
	}{
		{lookArgs{}, `{"width":"390px","full":"yes","colorScheme":"Dark","url":null}`, `{"colorScheme":"dark","full":true,"width":390}`},
		{lookArgs{}, `{"width":0,"full":false,"comments":[1,"c2"]}`, `{"comments":["1","c2"],"full":false,"width":0}`},
		{lookArgs{}, `{"comments":"c1,c2"}`, `{"comments":["c1","c2"]}`},
		{lookArgs{}, `{"comments":"[\"c1\"]","unknown":1}`, `{"comments":["c1"],"unknown":1}`},
		{lookArgs{}, `{"width":"wide"}`, `width is "wide": give a width in pixels, such as 390, or phone or tablet`},
		{replyArgs{}, `{"id":["c1",2],"body":16}`, `{"body":"16","id":"c1,2"}`},
		{waitArgs{}, `{"seconds":"5 min"}`, `{"seconds":300}`},
		{moreArgs{}, `{"part":"2"}`, `{"part":2}`},
		{openArgs{}, `{"url":3000,"keepLogin":"Off"}`, `{"keepLogin":false,"url":"3000"}`},
		{readyArgs{}, `{"reload":"maybe"}`, `reload is "maybe": give yes or no`},
		{readyArgs{}, `[]`, `[]`},
	} {
		got, err := coerceAll([]byte(c.given), reflect.TypeOf(c.args))
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != c.want {
			t.Errorf("%s became %s, want %s", c.given, got, c.want)
		}
	}
}
