#include "web/html.h"
#include "web/visit.h"

#define HTML "text/html; charset=utf-8"

HttpStatus visit_status(const Visit *visit, const Error *error)
{
    return visit->failure ?: error->kind == ERROR_INPUT ? HTTP_BAD_REQUEST : HTTP_SERVER_ERROR;
}

const char *visit_reason(const Visit *visit, const Error *error)
{
    if (visit_status(visit, error) != HTTP_SERVER_ERROR)
        return error->message;
    visit->site->settings.complain(error);
    return visit->viewer.admin
               ? error->message
               : "the server or the problem is at fault; its log tells an admin why";
}

void put_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_text(text));
}

void visit_page(Visit *visit, HttpStatus status, const char *template, const char *title,
                json_t *values)
{
    SCOPED_BUFFER(page);
    put_text(values, "page_title", title);
    put_text(values, "viewer", visit->viewer.name);
    json_object_set_new(values, "admin", json_boolean(visit->viewer.admin));
    json_object_set_new(values, "login", json_boolean(visit->site->settings.login));
    json_object_set_new(values, arena_printf(visit->arena, "on_%s", template), json_true());
    html_render(&page, "top", values);
    html_render(&page, template, values);
    html_render(&page, "bottom", values);
    json_decref(values);
    reply_with(visit->request, status, HTML, buffer_bytes(&page));
}

void visit_part(Visit *visit, const char *template, json_t *values)
{
    SCOPED_BUFFER(part);
    html_render(&part, template, values);
    json_decref(values);
    reply_with(visit->request, HTTP_OK, HTML, buffer_bytes(&part));
}

void visit_redirect(Visit *visit, const char *path)
{
    reply_header(visit->request, "Location", arena_string(&visit->request->arena, path));
    reply_with(visit->request, HTTP_SEE_OTHER, HTML, bytes_of(""));
}
