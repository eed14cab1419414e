#pragma once

#include "ui/features/overview/cardlist.h"
#include "ui/kit/widgets.h"

namespace Podhatch {

// A heading over a card. The card holds a list, or a line that says why the list is empty.
class OverviewSection : public QWidget
{
public:
    struct Note
    {
        const char *icon;
        Tone tone;
        QString text;
    };

    // Its parts are called `name` with "List", "Note" and "Aside" after it.
    OverviewSection(const QString &name, const QString &title, QList<CardColumn> columns, bool hasHeadings = false);

    CardList &list() const { return *m_list; }
    void setContent(const QList<CardRow> &rows, const Note &whenEmpty);
    void setAside(const QString &text); // Beside the heading.
    void fit(int most, bool mayResize);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    CardList *m_list;
    TextLabel *m_aside;
    QWidget *m_card;
    QWidget *m_empty;
    IconLabel *m_icon;
    TextLabel *m_note;
    QWidget *m_edge;
};

} // namespace Podhatch
