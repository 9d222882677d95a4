module example.com/formulas

go 1.26
