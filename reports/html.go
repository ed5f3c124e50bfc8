package reports

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"image/color"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/sort.js
	pageScript string
)

// phoneWidth is that of the second copy of each chart, which small screens show.
const phoneWidth vg.Length = 330

// A page is a document as the template takes it.
type page struct {
	Document
	Figures    []template.HTML
	Tables     []pageTable
	Style      template.CSS
	Script     template.JS
	ScriptHash string
}

type pageTable struct {
	Title, Note string
	Columns     []pageColumn
	Body        template.HTML
}

type pageColumn struct {
	Heading string
	Figures bool
}

// WriteHTML writes all of d as one page that needs no other file and makes no request.
func WriteHTML(w io.Writer, d Document) error {
	layout, err := template.New("page").Funcs(template.FuncMap{"text": printable}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	d.Passages = d.passages()
	// A browser hashes the script as it reads it, with no carriage returns.
	script := strings.ReplaceAll(pageScript, "\r", "")
	hash := sha256.Sum256([]byte(script))
	p := page{Document: d, Script: template.JS(script), ScriptHash: base64.StdEncoding.EncodeToString(hash[:])}
	var letters string
	for _, chart := range d.Charts {
		wide, wideLetters := inlineSVG(compose(chart, pictureWidth, 2), "wide")
		phone, phoneLetters := inlineSVG(compose(chart, phoneWidth, 2), "narrow")
		p.Figures, letters = append(p.Figures, wide+phone), letters+wideLetters+phoneLetters
	}
	p.Style = template.CSS(pageStyle)
	if letters != "" {
		p.Style += template.CSS(chartStyle() + fontFaces(letters))
	}
	for _, t := range d.Tables {
		p.Tables = append(p.Tables, newPageTable(t))
	}
	return layout.Execute(w, p)
}

// inlineSVG scrolls sideways rather than shrink to where it cannot be read.
func inlineSVG(pic *picture, class string) (element template.HTML, letters string) {
	body, letters := pic.svg()
	return template.HTML(fmt.Sprintf(`<svg class="%s" role="img" aria-label="%s" style="--least:%.0fpx" viewBox="0 0 %.0f %.0f">%s</svg>`,
		class, escape(pic.title), pic.width*0.8, pic.width, pic.height(), body)), letters
}

// chartStyle gives the charts the page's own colours, light or dark.
func chartStyle() string {
	var css strings.Builder
	for _, c := range []struct {
		name string
		color.Color
	}{{"paper", paper}, {"ink", ink}, {"muted", muted}, {"faint", faint}, {"accent", seriesColour(0)}, {"accent", seriesFill(0)}} {
		// vgsvg rounds a see-through colour down.
		r, g, b, a := c.RGBA()
		hex := func(part uint32) int { return int(float64(part) * (255 / float64(a))) }
		for _, property := range []string{"fill", "stroke"} {
			fmt.Fprintf(&css, "svg [style*=\"%[1]s:#%02X%02X%02X\"] { %[1]s: var(--%[5]s) !important; }\n", property, hex(r), hex(g), hex(b), c.name)
		}
	}
	return css.String()
}

// newPageTable writes the rows itself, since a template is slow for a hundred thousand of them.
func newPageTable(t Table) pageTable {
	table := pageTable{Title: t.Title, Note: t.Note}
	var longest []float64
	for i, heading := range t.Columns {
		table.Columns = append(table.Columns, pageColumn{heading, t.figures(i)})
		longest = append(longest, t.longestBar(i))
	}
	var b strings.Builder
	for row := range t.Rows {
		b.WriteString("<tr>")
		for i, column := range table.Columns {
			switch c := t.cell(row, i); {
			case c.kind == barCell:
				fmt.Fprintf(&b, `<td class="bar" data-value="%s"><span style="width:%.1f%%"></span>`, plainNumber(c.figure.Value), 100*c.share(longest[i]))
			case c.kind != textCell:
				fmt.Fprintf(&b, `<td class="figure" data-value="%s">%s`, plainNumber(c.figure.Value), escape(c.value()))
				if interval := c.interval(); interval != "" {
					fmt.Fprintf(&b, " <small>%s</small>", interval)
				}
			case column.Figures:
				b.WriteString(`<td class="figure">` + escape(c.text))
			default:
				b.WriteString("<td>" + escape(c.text))
			}
			b.WriteString("</td>")
		}
		b.WriteString("</tr>\n")
	}
	table.Body = template.HTML(b.String())
	return table
}

func escape(text string) string { return html.EscapeString(printable(text)) }
