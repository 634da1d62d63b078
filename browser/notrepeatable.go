package browser

import "errors"

// ErrNotRepeatable says that a tab was left as it was, because reloading it would repeat a request that was not a GET.
var ErrNotRepeatable = errors.New("it shows the answer to a form, which a reload would send again")
