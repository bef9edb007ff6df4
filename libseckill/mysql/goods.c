#include "mysql/goods.h"

#include "base/text.h"
#include "model/revision.h"
#include "mysql/audit.h"
#include "mysql/statement.h"
#include "mysql/titles.h"

#include <apr_strings.h>
#include <inttypes.h>

#define COLUMNS "id, version, price, currency, name, description, image"

/* A row that was written by hand may be longer than the API allows. */
static void read_text(char *text, size_t size, const char *column)
{
    apr_cpystrn(text, column, sk_text_prefix_size(column, size - 1) + 1);
}

static void read_item(MYSQL_ROW column, sk_item_t *item)
{
    item->id = sk_mysql_integer(*column++);
    item->version = sk_mysql_integer(*column++);
    item->price = sk_mysql_integer(*column++);
    read_text(item->currency, sizeof item->currency, *column++);
    read_text(item->name, sizeof item->name, *column++);
    read_text(item->description, sizeof item->description, *column++);
    read_text(item->image, sizeof item->image, *column);
}

sk_outcome_t sk_goods_load(sk_mysql_t *mysql, apr_pool_t *pool, int64_t id, sk_item_t *item)
{
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(mysql, pool, &rows, "SELECT " COLUMNS " FROM goods WHERE id = %" PRId64,
                           id));
    MYSQL_ROW row = mysql_fetch_row(rows);
    if (!row)
        return SK_NOT_FOUND;
    read_item(row, item);
    return SK_OK;
}

sk_outcome_t sk_goods_load_all(sk_mysql_t *mysql, apr_pool_t *pool, apr_array_header_t **items)
{
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(mysql, pool, &rows, "SELECT " COLUMNS " FROM goods ORDER BY id LIMIT %d",
                           SK_GOODS_MAX));
    *items = apr_array_make(pool, (int)mysql_num_rows(rows), sizeof(sk_item_t));
    for (MYSQL_ROW row; (row = mysql_fetch_row(rows));)
        read_item(row, apr_array_push(*items));
    return SK_OK;
}

sk_outcome_t sk_goods_stamp(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *stamp)
{
    return sk_mysql_select_integer(mysql, pool, stamp, "SELECT SUM(version) FROM goods");
}

static sk_outcome_t save(sk_mysql_t *mysql, apr_pool_t *pool, const sk_item_t *item)
{
    sk_statement_t replace = sk_statement_make(mysql, pool, "REPLACE INTO goods (" COLUMNS ")");
    sk_statement_add_integer(&replace, " VALUES (", item->id);
    sk_statement_add_integer(&replace, ",", item->version);
    sk_statement_add_integer(&replace, ",", item->price);
    sk_statement_add_text(&replace, ",", item->currency);
    sk_statement_add_text(&replace, ",", item->name);
    sk_statement_add_text(&replace, ",", item->description);
    sk_statement_add_text(&replace, ",", item->image);
    sk_statement_add(&replace, ")");
    return sk_statement_run(&replace);
}

/* Two operators who each add the last item that fits would both count, and both find room. So a
 * change locks the whole table, which costs little as changes are rare. */
static sk_outcome_t load_for_change(sk_mysql_t *mysql, apr_pool_t *pool, int64_t id,
                                    sk_item_t *item)
{
    int64_t count;
    SK_TRY(sk_mysql_select_integer(mysql, pool, &count, "SELECT COUNT(*) FROM goods FOR UPDATE"));
    /* An empty table has no row to lock, and two who create the same item would both find it
     * missing. A blank row makes the second wait. It is filled in or rolled back. */
    SK_TRY(sk_mysql_runf(mysql, pool,
                         "INSERT INTO goods (" COLUMNS ") VALUES (%" PRId64
                         ", 0, 0, '', '', '', '') ON DUPLICATE KEY UPDATE id = id",
                         id));
    SK_TRY(sk_goods_load(mysql, pool, id, item));
    if (item->version > 0)
        return SK_OK;
    SK_TRY(sk_mysql_select_integer(mysql, pool, &count, "SELECT COUNT(*) FROM goods"));
    if (count > SK_GOODS_MAX)
        return sk_refuse(SK_CONFLICT, "item_limit max",
                         "The catalogue holds its limit of %d items. Reuse an old id.",
                         SK_GOODS_MAX);
    return SK_OK;
}

typedef struct {
    sk_mysql_t *mysql;
    apr_pool_t *pool;
    const sk_item_change_t *change;
    sk_item_t *item;
} work_t;

static sk_outcome_t audit(const work_t *work, json_object *differences)
{
    sk_json_set_integer(differences, "goods", work->change->id);
    sk_audit_entry_t entry = { .actor = work->change->actor,
                               .action = "goods",
                               .detail = differences };
    return sk_audit_note(work->mysql, work->pool, &entry);
}

static sk_outcome_t apply(void *baton)
{
    const work_t *work = baton;
    sk_item_t before;
    SK_TRY(load_for_change(work->mysql, work->pool, work->change->id, &before));
    SK_TRY(sk_revision_check("item", before.version, work->change->if_version));
    *work->item = before;
    SK_TRY(work->change->edit(work->change->baton, work->item));
    json_object *differences = sk_item_differences(&before, work->item, work->pool);
    if (json_object_object_length(differences) == 0)
        return SK_OK;
    if (json_object_object_get(differences, "name") || json_object_object_get(differences, "image"))
        SK_TRY(sk_titles_keep_of_item(work->mysql, work->pool, before.id));
    work->item->version++;
    SK_TRY(save(work->mysql, work->pool, work->item));
    return audit(work, differences);
}

sk_outcome_t sk_goods_change(sk_mysql_t *mysql, apr_pool_t *pool, const sk_item_change_t *change,
                             sk_item_t *item)
{
    return sk_mysql_transact(mysql, apply, &(work_t){ mysql, pool, change, item });
}
