#include "ui/screen/accessibletext.h"

#include <QAbstractScrollArea>
#include <QAccessibleWidget>
#include <QPointer>

namespace Podhatch {

namespace {

constexpr int announcementMilliseconds = 100;

std::pair<int, int> selectionIn(const AccessibleText::Page &page)
{
    return {page.offsetOf(page.selectionStart), page.offsetOf(page.selectionEnd)};
}

class TextFace : public QAccessibleWidget, public QAccessibleTextInterface
{
public:
    TextFace(QAbstractScrollArea *view, AccessibleText *source)
        : QAccessibleWidget(view, source->role() == AccessibleText::Role::Terminal ? QAccessible::Terminal
                                                                                   : QAccessible::EditableText)
        , m_source(source)
    {
    }

    void *interface_cast(QAccessible::InterfaceType type) override
    {
        if (type == QAccessible::TextInterface)
            return static_cast<QAccessibleTextInterface *>(this);
        return QAccessibleWidget::interface_cast(type);
    }

    QAccessible::State state() const override
    {
        QAccessible::State flags = QAccessibleWidget::state();
        flags.multiLine = true;
        flags.selectableText = true;
        flags.readOnly = role() != QAccessible::Terminal;
        return flags;
    }

    QString text(QAccessible::Text kind) const override
    {
        return kind == QAccessible::Value ? page().text() : QAccessibleWidget::text(kind);
    }

    QString text(int from, int to) const override
    {
        return page().text().mid(from, to < 0 ? -1 : std::max(to - from, 0));
    }
    int characterCount() const override { return int(page().text().size()); }

    int cursorPosition() const override
    {
        const AccessibleText::Page shown = page();
        return shown.offsetOf(shown.caret);
    }

    void setCursorPosition(int position) override { setSelection(0, position, position); }

    int selectionCount() const override
    {
        const auto [from, to] = selectionIn(page());
        return from == to ? 0 : 1;
    }

    void selection(int index, int *from, int *to) const override
    {
        std::tie(*from, *to) = index == 0 ? selectionIn(page()) : std::pair(0, 0);
    }

    void setSelection(int index, int from, int to) override
    {
        if (const AccessibleText::Page shown = page(); index == 0 && !shown.rows.isEmpty())
            m_source->select(shown.spotAt(std::min(from, to)), shown.spotAt(std::max(from, to)));
    }

    void addSelection(int from, int to) override { setSelection(0, from, to); }
    void removeSelection(int index) override { setSelection(index, cursorPosition(), cursorPosition()); }

    QRect characterRect(int offset) const override
    {
        const AccessibleText::Page shown = page();
        if (shown.rows.isEmpty())
            return {};
        return m_source->rectOf(shown.spotAt(offset)).translated(viewport()->mapToGlobal(QPoint()));
    }

    int offsetAtPoint(const QPoint &point) const override
    {
        const QPoint inside = viewport()->mapFromGlobal(point);
        return m_source && viewport()->rect().contains(inside) ? page().offsetOf(m_source->spotAt(inside)) : -1;
    }

    void scrollToSubstring(int, int) override {} // All of the text is on screen.

    QString attributes(int, int *from, int *to) const override
    {
        *from = 0;
        *to = characterCount();
        return {};
    }

private:
    AccessibleText::Page page() const { return m_source ? m_source->page() : AccessibleText::Page(); }
    QWidget *viewport() const { return static_cast<QAbstractScrollArea *>(widget())->viewport(); }

    QPointer<AccessibleText> m_source;
};

QAccessibleInterface *textFaceFor(const QString &, QObject *object)
{
    auto *view = qobject_cast<QAbstractScrollArea *>(object);
    auto *source = view ? view->findChild<AccessibleText *>(QString(), Qt::FindDirectChildrenOnly) : nullptr;
    return source ? new TextFace(view, source) : nullptr;
}

} // namespace

int AccessibleText::Page::offsetOf(Spot spot) const
{
    if (spot.row < 0 || rows.isEmpty())
        return 0;
    qsizetype offset = 0;
    for (qsizetype row = 0; row < std::min(spot.row, rows.size()); ++row)
        offset += rows[row].size() + 1;
    return int(spot.row < rows.size() ? offset + std::min(spot.offset, rows[spot.row].size()) : offset - 1);
}

AccessibleText::Spot AccessibleText::Page::spotAt(int offset) const
{
    Spot spot{0, std::max(offset, 0)};
    for (; spot.row + 1 < rows.size() && spot.offset > rows[spot.row].size(); ++spot.row)
        spot.offset -= rows[spot.row].size() + 1;
    spot.offset = std::min(spot.offset, rows.value(spot.row).size());
    return spot;
}

AccessibleText::AccessibleText(QAbstractScrollArea &view, Role role)
    : QObject(&view)
    , m_role(role)
{
    QAccessible::installFactory(textFaceFor); // Qt ignores it after the first time.
    m_due.setSingleShot(true);
    m_due.callOnTimeout(this, &AccessibleText::announce);
}

void AccessibleText::noteChange()
{
    if (QAccessible::isActive() && !m_due.isActive())
        m_due.start(announcementMilliseconds);
}

// A screen reader speaks what is inserted. So lines that have only moved up must not be inserted again.
void AccessibleText::announce()
{
    const Page before = std::exchange(m_announced, page());
    const Page &now = m_announced;
    const auto send = [](auto event) { QAccessible::updateAccessibility(&event); };

    QString old = before.text();
    if (const qsizetype scrolled = before.numbers.indexOf(now.numbers.value(0, -1)); scrolled > 0) {
        const int gone = before.offsetOf({scrolled, 0});
        send(QAccessibleTextRemoveEvent(parent(), 0, old.left(gone)));
        old.remove(0, gone);
    }
    const QString fresh = now.text();
    const qsizetype start = std::mismatch(old.cbegin(), old.cend(), fresh.cbegin(), fresh.cend()).first - old.cbegin();
    const qsizetype kept =
        std::mismatch(old.crbegin(), old.crend() - start, fresh.crbegin(), fresh.crend() - start).first - old.crbegin();
    if (const QString removed = old.sliced(start, old.size() - start - kept); !removed.isEmpty())
        send(QAccessibleTextRemoveEvent(parent(), int(start), removed));
    if (const QString inserted = fresh.sliced(start, fresh.size() - start - kept); !inserted.isEmpty())
        send(QAccessibleTextInsertEvent(parent(), int(start), inserted));

    if (const int caret = now.offsetOf(now.caret); caret != before.offsetOf(before.caret))
        send(QAccessibleTextCursorEvent(parent(), caret));
    const auto [from, to] = selectionIn(now);
    const auto [oldFrom, oldTo] = selectionIn(before);
    if ((from != to || oldFrom != oldTo) && (from != oldFrom || to != oldTo))
        send(QAccessibleTextSelectionEvent(parent(), from, to));
}

} // namespace Podhatch
