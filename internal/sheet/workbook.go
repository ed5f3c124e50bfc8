package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/oddsmith/oddsmith/internal/input"
)

// workbookGrids reads every visible worksheet.
func workbookGrids(file string, data []byte) (grids []grid, err error) {
	err = withWorkbook(file, data, func(book *excelize.File) error {
		names := book.GetSheetList()
		if len(names) > maxSheets {
			return input.Place{File: file}.Errorf("the workbook is past the limit of %d sheets", maxSheets)
		}
		for _, name := range names {
			if visible, _ := book.GetSheetVisible(name); !visible {
				continue
			}
			place := fmt.Sprintf("%s, sheet %s", file, input.Quote(name))
			records, err := readWorksheet(book, name, place)
			if err != nil {
				return err
			}
			grids = append(grids, grid{place: place, records: records, rewrite: func(edits []Edit) ([]byte, error) {
				return rewriteWorkbook(file, data, name, records, edits)
			}})
		}
		return nil
	})
	return grids, err
}

// withWorkbook opens a workbook for use, and turns whatever goes wrong with it
// into a fault of the file.
func withWorkbook(file string, data []byte, use func(*excelize.File) error) (err error) {
	defer func() {
		// excelize trusts some of the indexes that it reads.
		if damage := recover(); damage != nil {
			err = fmt.Errorf("%v", damage)
		}
		if err != nil && !input.IsBad(err) {
			err = input.Place{File: file}.Errorf("cannot read the workbook (%v); save it again as xlsx or CSV", err)
		}
	}()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	// archive/zip refuses a part that is longer than it claims to be.
	var unpacked uint64
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return input.Place{File: file}.Errorf("unpacked, the workbook is larger than the limit of %d MB", maxUnpacked>>20)
		}
	}
	// Raw values, since a cell's format may round it or dress it as a date.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return err
	}
	defer book.Close()
	if book.SheetCount == 0 {
		return fmt.Errorf("it has no xlsx worksheets")
	}
	return use(book)
}

func readWorksheet(book *excelize.File, name, place string) ([]record, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var records []record
	for number := 1; rows.Next() && number <= excelize.TotalRows; number++ {
		fields, err := rows.Columns(excelize.Options{RawCellValue: true})
		switch {
		case err != nil:
			return nil, err
		case len(fields) == 0:
			continue
		case number > maxRows || len(fields) > maxColumns:
			return nil, input.Place{File: place}.Errorf("row %d is past the limit of %d rows and %d columns", number, maxRows, maxColumns)
		}
		records = append(records, record{number, fields})
	}
	return records, rows.Error()
}

func rewriteWorkbook(file string, data []byte, name string, records []record, edits []Edit) ([]byte, error) {
	if len(edits) == 0 {
		return data, nil
	}
	var out bytes.Buffer
	err := withWorkbook(file, data, func(book *excelize.File) error {
		for _, e := range edits {
			cell, err := excelize.CoordinatesToCellName(e.field+1, records[e.record].number)
			if err != nil {
				return err
			}
			if n, notNumber := strconv.Atoi(e.text); notNumber == nil {
				err = book.SetCellInt(name, cell, int64(n))
			} else {
				err = book.SetCellStr(name, cell, e.text)
			}
			if err != nil {
				return err
			}
		}
		// The user's own formulas may rest on a changed cell.
		if err := book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}); err != nil {
			return err
		}
		return book.Write(&out)
	})
	return out.Bytes(), err
}
