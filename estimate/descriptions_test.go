package estimate

import "testing"

func TestEveryModelIsDescribed(t *testing.T) {
	for _, model := range append(ModelsFor(Settings{DeadlineSeconds: 20}), SuccessRatio()) {
		if model.Description() == "" {
			t.Errorf("%s has no line in descriptions.go", model.Name)
		}
	}
}
