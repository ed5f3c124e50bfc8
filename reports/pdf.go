package reports

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

func (pic *picture) writePDF(w io.Writer) error {
	height := pic.height().Points()
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: pic.width.Points(), Ht: height}})
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetTitle(basicPlane(printable(pic.title)), true)
	doc.AddPage()
	pic.draw(&pdfCanvas{doc, height})
	return doc.Output(w)
}

// A pdfCanvas is the part of a vg.Canvas that pictures use. It stands in for
// vgpdf's, which dates each file, garbles text outside ASCII and needs a
// temporary folder for its fonts.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64 // fpdf measures from the top, and vg from the bottom
}

func (c *pdfCanvas) xy(p vg.Point) (x, y float64) { return p.X.Points(), c.height - p.Y.Points() }

func (c *pdfCanvas) Push()                    { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()                     { c.doc.TransformEnd() }
func (c *pdfCanvas) Rotate(radians float64)   { c.doc.TransformRotate(radians*180/math.Pi, 0, c.height) }
func (c *pdfCanvas) Translate(p vg.Point)     { c.doc.TransformTranslate(p.X.Points(), -p.Y.Points()) }
func (c *pdfCanvas) Scale(x, y float64)       { c.doc.TransformScale(100*x, 100*y, 0, c.height) }
func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }
func (c *pdfCanvas) Fill(p vg.Path)           { c.trace(p, "F") }

// Stroke skips a line of no width, which PDF would draw as a hairline.
func (c *pdfCanvas) Stroke(p vg.Path) {
	if c.doc.GetLineWidth() > 0 {
		c.trace(p, "D")
	}
}

func (c *pdfCanvas) DrawImage(vg.Rectangle, image.Image) { c.doc.SetErrorf("charts hold no images") }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var points []float64
	for _, length := range pattern {
		points = append(points, length.Points())
	}
	c.doc.SetDashPattern(points, offset.Points())
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	n := color.NRGBAModel.Convert(colour).(color.NRGBA)
	c.doc.SetDrawColor(int(n.R), int(n.G), int(n.B))
	c.doc.SetFillColor(int(n.R), int(n.G), int(n.B))
	c.doc.SetTextColor(int(n.R), int(n.G), int(n.B))
	c.doc.SetAlpha(float64(n.A)/0xff, "Normal")
}

// trace draws straight segments, which are all that charts have.
func (c *pdfCanvas) trace(path vg.Path, style string) {
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.xy(part.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.xy(part.Pos))
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("charts hold no curves")
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if c.doc.GetFontDesc(face.Name(), "").Ascent == 0 {
		c.doc.AddUTF8FontFromBytes(face.Name(), "", fontFile(face))
	}
	c.doc.SetFont(face.Name(), "", face.Font.Size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, basicPlane(text))
}

func fontFile(face font.Face) []byte {
	var file bytes.Buffer
	_, _ = face.Face.WriteSourceTo(nil, &file) // from memory to memory
	return file.Bytes()
}

// basicPlane replaces the characters that fpdf cannot take. The fonts have none of them.
func basicPlane(text string) string {
	return strings.Map(func(r rune) rune {
		if r > 0xffff {
			return '□'
		}
		return r
	}, text)
}
