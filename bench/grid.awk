# Makes the benchmarks' lines into a compact Markdown table of figures alone. A row named "A: B"
# goes into row A and column B. An empty line starts another table.

BEGIN { FS = "\t" }

NF == 6 {
    peer = match($1, / \[.*\]$/) ? substr($1, RSTART) : ""
    split(substr($1, 1, length($1) - length(peer)), parts, ": ")
    row = parts[1] peer
    if (!row_count) unit = $4
    column = parts[2] == "" ? "Figure" : parts[2]
    if (!has_row[row]++) rows[++row_count] = row
    if (!has_column[column]++) columns[++column_count] = column
    cells[row, column] = sprintf($3 >= 99.5 ? "%.0f" : $3 >= 9.95 ? "%.1f" : "%.2g", $3)
    if ($4 != unit) cells[row, column] = cells[row, column] " " $4
}

NF == 0 { print_table() }

END { print_table() }

function print_table() {
    if (!row_count) return
    if (!titled++) printf "\n### %s\n", title
    printf "\n| In %s, unless stated |", unit
    for (c = 1; c <= column_count; c++) printf " %s |", columns[c]
    printf "\n|---|"
    for (c = 1; c <= column_count; c++) printf "--:|"
    for (r = 1; r <= row_count; r++) {
        printf "\n| %s |", rows[r]
        for (c = 1; c <= column_count; c++) printf " %s |", cells[rows[r], columns[c]]
    }
    print ""
    row_count = column_count = 0
    split("", has_row)
    split("", has_column)
    split("", cells)
}
