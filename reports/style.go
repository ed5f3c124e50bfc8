package reports

import (
	"image/color"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

var (
	paper = rgb(0xffffff)
	ink   = rgb(0x1f2933)
	muted = rgb(0x59636e)
	faint = rgb(0xe3e6ea)
	alarm = rgb(0x9a3412)

	// palette is Okabe and Ito's, which colour-blind readers can tell apart, with grey for their black.
	palette = []color.NRGBA{
		rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7),
		rgb(0x56b4e9), rgb(0xd55e00), rgb(0x8a8a8a), rgb(0xf0e442),
	}
	dashes = [][]vg.Length{nil, {6, 3}, {1.5, 2.5}, {7, 2.5, 1.5, 2.5}, {12, 4}}
)

func seriesColour(i int) color.NRGBA { return palette[i%len(palette)] }

// seriesFill is light enough for a whisker to show against it.
func seriesFill(i int) color.NRGBA { return tinted(i, 0xc0) }

func tinted(series int, opacity uint8) color.NRGBA {
	colour := seriesColour(series)
	colour.A = opacity
	return colour
}

// seriesLine turns to dashes once the colours run out.
func seriesLine(i int) draw.LineStyle {
	return draw.LineStyle{Color: seriesColour(i), Width: 1.75, Dashes: dashes[i/len(palette)%len(dashes)]}
}

func markLine(i int) draw.LineStyle {
	return draw.LineStyle{Color: ink, Width: 0.9, Dashes: dashes[1+i%(len(dashes)-1)]}
}

var (
	gridLine    = draw.LineStyle{Color: faint, Width: 0.6}
	axisLine    = draw.LineStyle{Color: muted, Width: 0.6}
	whiskerLine = draw.LineStyle{Color: ink, Width: 0.9}
)

// A pen is a size and colour of Liberation Sans, which gonum/plot embeds.
type pen struct{ text.Style }

func newPen(size vg.Length, colour color.Color) pen {
	return pen{text.Style{
		Color:   colour,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: typesetter{Plain: text.Plain{Fonts: font.DefaultCache}},
	}}
}

func (p pen) bold() pen {
	p.Font.Weight = xfont.WeightBold
	return p
}

func (p pen) aligned(x text.XAlignment, y text.YAlignment) pen {
	p.XAlign, p.YAlign = x, y
	return p
}

func (p pen) dropped(by vg.Length) pen {
	p.Handler = typesetter{text.Plain{Fonts: font.DefaultCache}, by}
	return p
}

var (
	titlePen   = newPen(15, ink).bold()
	labelPen   = newPen(11, ink)
	tickPen    = newPen(10.5, muted)
	smallPen   = newPen(8.5, muted)
	warningPen = newPen(8.5, alarm).bold()
)

// fit wraps words into at most so many lines of a width. If they do not fit, the
// last line keeps the very end, since long names often differ only there.
func (p pen) fit(words string, width vg.Length, most int) string {
	rest := strings.Join(strings.Fields(printable(words)), " ")
	var lines []string
	for rest != "" {
		line := p.prefix(rest, width)
		if line != rest && len(lines) == most-1 {
			tail := "…" + p.suffix(rest, width/3)
			lines = append(lines, strings.TrimSpace(p.prefix(rest, width-p.Width(tail)))+tail)
			break
		}
		if space := strings.LastIndexByte(line, ' '); line != rest && rest[len(line)] != ' ' && space > 0 {
			line = line[:space]
		}
		lines = append(lines, line)
		rest = strings.TrimLeft(rest[len(line):], " ")
	}
	return strings.Join(lines, "\n")
}

// prefix is the longest start of words that fits, and at least one character.
func (p pen) prefix(words string, width vg.Length) string {
	var used vg.Length
	for g := uniseg.NewGraphemes(words); g.Next(); {
		used += p.Width(g.Str())
		if from, _ := g.Positions(); used > width+0.01 && from > 0 {
			return words[:from]
		}
	}
	return words
}

func (p pen) suffix(words string, width vg.Length) string {
	return uniseg.ReverseString(p.prefix(uniseg.ReverseString(words), width))
}

// extent is the least box that holds any one of the texts.
func (p pen) extent(texts []string) (widest, tallest vg.Length) {
	for _, t := range texts {
		widest, tallest = max(widest, p.Width(t)), max(tallest, p.Height(t))
	}
	return widest, tallest
}

// A typesetter draws text in the very box that it is measured to have.
// text.Plain draws it higher, with its lines closer together.
type typesetter struct {
	text.Plain
	drop vg.Length // how far below its place to draw
}

// Box leaves room for a browser to draw, from a font of its own, a letter that ours lacks.
func (t typesetter) Box(words string, f font.Font) (width, height, depth vg.Length) {
	width, height, depth = t.Plain.Box(words, f)
	face := t.Fonts.Lookup(f, f.Size)
	for _, r := range words {
		if r > unicode.MaxLatin1 {
			if glyph, _ := face.Face.GlyphIndex(nil, r); glyph == 0 {
				width += f.Size / 2
			}
		}
	}
	return width, height, depth
}

func (t typesetter) Draw(c vg.Canvas, words string, style text.Style, at vg.Point) {
	if words == "" {
		return
	}
	c.SetColor(style.Color)
	at.Y -= t.drop
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	face := t.Fonts.Lookup(style.Font, style.Font.Size)
	extents := face.Extents()
	y := at.Y + style.Height(words)*vg.Length(1+style.YAlign) - extents.Ascent
	for _, line := range t.Lines(words) {
		c.FillString(face, vg.Point{X: at.X + vg.Length(style.XAlign)*style.Width(line), Y: y}, line)
		y -= extents.Height
	}
}

// newPlot returns a plot in the house style. The axes' labels are wrapped to a
// data area of at least this size.
func newPlot(x, y string, width, height vg.Length) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Padding, axis.Label.Padding = 0, 6
		axis.LineStyle, axis.Tick.LineStyle = axisLine, axisLine
		axis.Tick.Length = 3
		axis.Label.TextStyle = labelPen.aligned(draw.XCenter, draw.YBottom).Style
	}
	// An axis raises its tick labels by the font's descent.
	descent := tickPen.FontExtents().Descent
	p.X.Tick.Label = tickPen.aligned(draw.XCenter, draw.YTop).dropped(descent + 1.5).Style
	p.Y.Tick.Label = tickPen.aligned(draw.XRight, draw.YCenter).dropped(descent).Style
	p.X.Label.Text, p.Y.Label.Text = labelPen.fit(x, width, 3), labelPen.fit(y, height, 2)
	return p
}

// A painter draws a chart's data.
type painter func(c draw.Canvas, x, y func(float64) vg.Length)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	paint(c, x, y)
}

func fillBox(c draw.Canvas, colour color.Color, x0, y0, x1, y1 vg.Length) {
	c.FillPolygon(colour, []vg.Point{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}})
}
