package bar

import (
	"context"
	"reflect"
)

// ScriptCaller calls a function of the script in a tab's top frame.
type ScriptCaller interface {
	Replay(ctx context.Context, name string, params, result any) error
}

// NewReplay returns functions that call the script in tab. ctx bounds each call.
func NewReplay(ctx context.Context, tab ScriptCaller) Replay {
	var replay Replay
	for field, function := range reflect.ValueOf(&replay).Elem().Fields() {
		function.Set(reflect.MakeFunc(field.Type, func(params []reflect.Value) []reflect.Value {
			if field.Type.NumOut() == 1 {
				err := tab.Replay(ctx, field.Tag.Get("json"), params[0].Interface(), nil)
				return []reflect.Value{reflect.ValueOf(&err).Elem()}
			}
			result := reflect.New(field.Type.Out(0))
			err := tab.Replay(ctx, field.Tag.Get("json"), params[0].Interface(), result.Interface())
			return []reflect.Value{result.Elem(), reflect.ValueOf(&err).Elem()}
		}))
	}
	return replay
}
