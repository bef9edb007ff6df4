#include "import/side_columns.h"

#include "base/warnings.h"
#include "import/cell.h"

#define SIDES_MAX 8

typedef struct {
    int index;
    const char *name;
    bool is_secret; /* or else it tells of use */
    int count;      /* of the rows that call for a warning */
    int first_line;
} side_t;

struct sk_side_columns {
    int count;
    side_t sides[SIDES_MAX];
};

sk_side_columns_t *sk_side_columns_find(apr_pool_t *pool, const sk_column_t *codes)
{
    sk_side_columns_t *found = apr_pcalloc(pool, sizeof *found);
    for (int i = 0; codes->names && i < codes->names->width && found->count < SIDES_MAX; i++) {
        const char *name = codes->names->cells[i];
        bool is_secret = sk_cell_names_secret(pool, name);
        if (i != codes->index && (is_secret || sk_cell_names_use(pool, name)))
            found->sides[found->count++] =
                (side_t){ .index = i, .name = name, .is_secret = is_secret };
    }
    return found;
}

void sk_side_columns_read(sk_side_columns_t *sides, const sk_row_t *row)
{
    for (side_t *side = sides->sides; side < sides->sides + sides->count; side++) {
        const char *cell = sk_row_cell(row, side->index);
        bool is_harmless = side->is_secret ? sk_cell_is_filler(cell) : sk_cell_means_unused(cell);
        if (!is_harmless && side->count++ == 0)
            side->first_line = row->line;
    }
}

void sk_side_columns_warn(const sk_side_columns_t *sides, apr_array_header_t *warnings)
{
    for (const side_t *side = sides->sides; side < sides->sides + sides->count; side++) {
        const char *name = sk_cell_quote(warnings->pool, side->name);
        if (side->count > 0 && side->is_secret)
            sk_warn(
                warnings, "column_dropped column",
                "Column %s is not imported, so buyers will not get it. If they need it, join it "
                "to the code in one column.",
                name);
        else if (side->count > 0)
            sk_warn(
                warnings, "used_codes column count line",
                "Codes that column %s may mark as used: %d, the first on line %d. They go on sale "
                "like the others, unless you remove their rows.",
                name, side->count, side->first_line);
    }
}
