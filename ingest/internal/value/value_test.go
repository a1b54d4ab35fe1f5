package value

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"
)

func utcDates(format DateFormat) *Dates { return NewDates(format, true, time.UTC, time.UTC) }

func TestADateReadsAsItWouldAloneWhateverCameBefore(t *testing.T) {
	cells := []string{
		"1/2/20 10:00", "1/2/2025 10:00", "1/2/20", "1/2/20 11:00", "13/2/20 10:00", "13/2/20 25:00", "13/2/20 11:00",
		"2/13/20 10:00", "2/13/20 11:00", "2018-02-01 14:05", "2018-02-01T14:05Z", "2018-02-01 ", "2018-02-01", "2018-02-30 14:05",
	}
	for _, first := range cells {
		for _, second := range cells {
			together, alone := utcDates(DateFormat{}), utcDates(DateFormat{})
			together.Parse(first)
			alone.Seen = together.Seen
			got, gotOK := together.Parse(second)
			if want, wantOK := alone.Parse(second); got != want || gotOK != wantOK || together.Seen != alone.Seen {
				t.Errorf("%q after %q is %d, %t, %+v; want %d, %t, %+v", second, first, got, gotOK, together.Seen, want, wantOK, alone.Seen)
			}
		}
	}
}

func TestDates(t *testing.T) {
	for want, cells := range map[string][]string{
		"2018-02-01T14:05:00Z": {
			"2018-02-01 14:05", "2018-02-01T14:05:00.000Z", "2018-02-01 15:05:00+01", "2018-02-01 15:05 GMT+1", "2018-02-01 15:05:00 CET",
			"2018-02-01 14:05:00 +0000 UTC", "2018-02-01T15:05+01:00[Europe/Prague]", "2018/2/1 2:05 pm", "1. 2. 2018 14.05", "01-02-2018, 14:05",
			"1/2/18 2:05:00\u202fPM", "1-Feb-18 14:05", "Thu, 01 Feb 2018 14:05:00 GMT", "February 1, 2018 2:05 PM", "20180201T140500Z",
			"2018-02-01 14：05", "２０１８－０２－０１T14:05",
			"20180201140500", "1517493900", "1517493900.0", "1517493900000", "1517493900000000", "1517493900000000000", "1.517493900e+09",
		},
		"2018-02-01T00:05:00.25Z": {"2018-02-01 12:05:00,25 AM", "1517443500.25", "2018-02-01 00:05:00.250000999"},
		"2016-02-29T00:00:00Z":    {"2016-02-29", "20160229", "29.02.2016", "2016-02-28T24:00"},
		"": {
			"", "epoch", "nan", "inf", "2018-02-29", "2018-13-01", "2018-02", "2018-02-01 25:00", "2018-02-01 14", "2018-02-01 13:00 PM",
			"2018-02-01 14:05 CST", "2018-02-01 14:05 Local", "2018-02-01 14:05+25", "1.51749E+12", "18-02-01", "1/2/218", "14:05", "-5",
		},
	} {
		for _, cell := range cells {
			got := ""
			if instant, ok := utcDates(DateFormat{}).Parse(cell); ok {
				got = time.UnixMicro(instant).UTC().Format(time.RFC3339Nano)
			}
			if got != want {
				t.Errorf("%q is %q, want %q", cell, got, want)
			}
		}
	}
}

// Any text is safe, and what package time reads as RFC 3339 is the same instant here.
func FuzzDates(f *testing.F) {
	for _, seed := range []string{"2018-02-01T14:05:00.5+01:30", "1/2/18 2:05 PM", "1517493900.25", "20180201T1405", "Thu, 1 Feb 2018"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		utcDates(DateFormat{ExcelEpoch: Excel1900}).Parse(cell)
		if format, err := ParseDateFormat(cell); err == nil {
			utcDates(format).Parse(cell)
		}
		got, ok := utcDates(DateFormat{}).Parse(cell)
		want, err := time.Parse(time.RFC3339, cell)
		if err == nil && ok && got != want.UnixMicro() {
			t.Fatalf("%q is %d, want %d", cell, got, want.UnixMicro())
		}
	})
}

// Whatever package time writes is read back, in a zone with clock changes too.
func FuzzDatesRoundTrip(f *testing.F) {
	for _, seed := range []uint32{0, 951782400, 1521939600, 1540688400, 1541300400, 4107542400} {
		f.Add(seed)
	}
	zone, _ := LoadZone("America/Sao_Paulo")
	dates, days := NewDates(DateFormat{}, true, zone, zone), NewZone(zone)
	f.Fuzz(func(t *testing.T, seconds uint32) {
		local := time.Unix(int64(seconds), 0).In(zone)
		for _, layout := range []string{time.RFC3339, time.DateTime, time.DateOnly, time.RFC1123Z, "2.1.2006 15:04", "02/01/2006 3:04:05 PM"} {
			instant, ok := dates.Parse(local.Format(layout))
			if again := time.UnixMicro(instant).In(zone).Format(layout); !ok || again != local.Format(layout) {
				t.Fatalf("%s is read as %s", local.Format(layout), again)
			}
		}
		if day := time.Unix(int64(days.Day(local.UnixMicro()))*86400, 0).UTC(); day.Format(time.DateOnly) != local.Format(time.DateOnly) {
			t.Fatalf("%s falls on %s", local, day)
		}
	})
}

func TestSeconds(t *testing.T) {
	for cell, want := range map[string]float64{
		"12": 12, "12.5": 12.5, "12,5": 12.5, ".5": 0.5, "-3": -3, "1e3": 1000, "0,125": 0.125, "1.234": 1.234, "1,234": 1234,
		"1,234.5": 1234.5, "1.234,5": 1234.5, "1 234": 1234, "1.234.567": 1234567, "5.10289233295706123": 5.10289233295706123,
		"1:30": 90, "1:00:01.5": 3601.5, "1 days 00:00:01": 86401, "90 s": 90, "PT1M30S": 90, "2 min": 120,
		"3 mins 10 secs": 190, "1 hour 5 mins": 3900, "1 day, 3 hours": 97200, "1h30m": 5400, "P1DT2H": 93600, "1,5 Minutes": 90, "250ms": 0.25,
	} {
		if got, ok := new(Numbers).Seconds(cell, 1); !ok || got != want {
			t.Errorf("%q is %v, %v; want %v", cell, got, ok, want)
		}
	}
	for _, cell := range []string{"", ".", "nan", "inf", "Infinity", "1e999", "0x10", "1_0", "1,2,3", "1:75", "about 5", "5 apples", "1 hour 5", "pt"} {
		if got, ok := new(Numbers).Seconds(cell, 1); ok {
			t.Errorf("%q is read as %v", cell, got)
		}
	}
}

// Numbers are finite, and those of strconv where that reads them.
func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{"0.1", "123456789012.345", "1,234.5", "-1e-3", "1:02:03"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		new(Numbers).Seconds(cell, 1)
		NewOutcomes(0).Parse(cell, 1)
		got, ok := new(Numbers).Parse(cell)
		want, err := strconv.ParseFloat(cell, 64)
		if ok && (math.IsNaN(got) || math.IsInf(got, 0) || (err == nil && got != want)) {
			t.Fatalf("%q is %v, want %v", cell, got, want)
		}
	})
}

func TestIDs(t *testing.T) {
	for cell, want := range map[string]string{
		" 7 ": "7", "007": "007", "12.0": "12", "12.00": "12", "12,0": "12", "-3.0": "-3", "0.0": "0", "1.10": "1.10", "10": "10",
		"007.0": "007.0", "1,000": "1,000", "v1.0": "v1.0", "NA": "NA", "#N/A": "", "#DIV/0!": "", "１１２": "１１２",
	} {
		if got := ID(cell); got != want {
			t.Errorf("%q is %q, want %q", cell, got, want)
		}
	}
}

// Two cells share an index just when they hold the same id, and the order of ids is consistent.
func FuzzDictionary(f *testing.F) {
	f.Add("12.0", " 12")
	f.Add("007", "7")
	f.Add("99999999999", "99999999999.0")
	f.Fuzz(func(t *testing.T, a, b string) {
		var d Dictionary
		first, second := d.Index(a), d.Index(b)
		if (first == second) != (ID(a) == ID(b)) || d.Index(a) != first || (first != NoID && d.IDs()[first] != ID(a)) {
			t.Fatalf("%q is %d and %q is %d among %q", a, first, b, second, d.IDs())
		}
		if order := CompareNatural(a, b); order != -CompareNatural(b, a) || (order == 0) != (strings.Compare(a, b) == 0) {
			t.Fatalf("%q and %q compare as %d", a, b, order)
		}
	})
}

func TestOrdinaryCellsAllocateNothing(t *testing.T) {
	dates, outcomes := utcDates(DateFormat{}), NewOutcomes(0)
	var numbers Numbers
	var ids Dictionary
	allocations := testing.AllocsPerRun(10, func() {
		dates.Parse("2025-01-06 07:06:57+01:00")
		dates.Parse("06.01.2025 07:06")
		outcomes.Parse("True", 1)
		numbers.Seconds("12,5", 1)
		ids.Index("12")
		ids.Index("someone")
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
