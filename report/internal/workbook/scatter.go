package workbook

import "regexp"

// excelize writes a scatter chart's x axis and x values as if they were categories, which the Open XML schema forbids.
var (
	categorySettings = regexp.MustCompile(`<auto [^>]*></auto><lblAlgn [^>]*></lblAlgn><lblOffset [^>]*></lblOffset><noMultiLvlLbl [^>]*></noMultiLvlLbl></valAx>`)
	xAsText          = regexp.MustCompile(`<xVal><strRef>(<f>[^<]*</f>)</strRef></xVal>`)
)

// mendScatter makes numbers of them. It leaves other charts as they are.
func mendScatter(chart []byte) []byte {
	chart = categorySettings.ReplaceAll(chart, []byte(`<crossBetween val="midCat"></crossBetween></valAx>`))
	return xAsText.ReplaceAll(chart, []byte(`<xVal><numRef>$1</numRef></xVal>`))
}
