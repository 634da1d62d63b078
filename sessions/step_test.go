package sessions

import (
	"fmt"
	"strings"
	"testing"
)

func TestStepsKeepToTheirLimitsAndEndWithTheLatest(t *testing.T) {
	for _, length := range []int{1, 40, 5000} {
		var steps []Step
		for i := range 30 {
			long := strings.Repeat("é", length)
			steps = append(steps, Step{Action: Type, Selector: "#" + long, Text: fmt.Sprint(i), Value: long})
		}
		latest := LatestSteps(steps)
		if len(latest) > MaxSteps || verdictBytes(latest) > maxStepBytes || latest[len(latest)-1].Text != "29" {
			t.Errorf("with texts of %d: %d bytes in %v", length, verdictBytes(latest), latest)
		}
		if selector := latest[0].Selector; selector != "" && selector != steps[0].Selector {
			t.Errorf("a selector was cut to %q", selector)
		}
	}
}
