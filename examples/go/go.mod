module buildrecipe

go 1.19
