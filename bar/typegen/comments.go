package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"
)

// comments holds the doc comments of types and their fields, by "package.Type" and "package.Type.Field".
type comments map[string]string

func (c comments) ofType(t reflect.Type) string {
	return strings.TrimSpace(c[t.PkgPath()+"."+t.Name()])
}

func (c comments) ofField(t reflect.Type, field reflect.StructField) string {
	return strings.TrimSpace(c[t.PkgPath()+"."+t.Name()+"."+field.Name])
}

// readComments reads the packages' doc comments. folders maps each package's import path to its folder.
func readComments(folders map[string]string) (comments, error) {
	all := comments{}
	for pkg, folder := range folders {
		paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
			if err != nil {
				return nil, err
			}
			for _, declaration := range file.Decls {
				if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.TYPE {
					all.addTypes(pkg, group)
				}
			}
		}
	}
	return all, nil
}

func (c comments) addTypes(pkg string, group *ast.GenDecl) {
	for _, spec := range group.Specs {
		declared := spec.(*ast.TypeSpec)
		key := pkg + "." + declared.Name.Name
		c[key] = cmp.Or(declared.Doc, group.Doc).Text()
		if structure, ok := declared.Type.(*ast.StructType); ok {
			for _, field := range structure.Fields.List {
				for _, name := range field.Names {
					c[key+"."+name.Name] = cmp.Or(field.Doc, field.Comment).Text()
				}
			}
		}
	}
}
