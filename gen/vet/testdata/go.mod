module example.com/formulas

go 1.27.0
