#pragma once

#include "ui/features/overview/nextstep.h"
#include "ui/kit/charts/usagebar.h"

#include <QAbstractTableModel>

namespace Podhatch {

struct CardColumn
{
    enum class Form {
        Name,   // With the row's mark before it.
        Lead,   // The same in bold.
        Brief,  // As wide as its words.
        Number, // The same, at the right.
        Words,  // It takes the room that is left,
        Prose,  // and wraps.
        Bar,
        Link,
    };

    Form form;
    QString title;
};

// All of its text is printable.
struct CardRow
{
    struct Cell
    {
        QString text = {};
        Tone tone = Tone::Text;
        QString aside = {}; // After the text, in a quiet colour.
        std::optional<Gauge> gauge = {};
        std::optional<NextStep> step = {}; // Of a link.
    };

    QString key;
    QString summary; // The whole row as a sentence, for its tool tip and for a screen reader.
    QList<Cell> cells;
    NextStep opening;
    QList<NextStep> steps = {}; // For its menu, after `opening`.
    std::optional<Tone> mark = {};
    bool isGone = false; // It only keeps its place.
};

class CardModel : public QAbstractTableModel
{
public:
    CardModel(QList<CardColumn> columns, QObject *parent);

    const QList<CardColumn> &columns() const { return m_columns; }
    const QList<CardRow> &rows() const { return m_rows; }
    const CardRow::Cell &cell(const QModelIndex &index) const;
    int rowWithKey(const QString &key) const; // -1 if there is none.

    void setRows(const QList<CardRow> &rows);
    // The rows on show keep their places. Those that have gone are marked so, and new ones come last.
    void mergeRows(const QList<CardRow> &rows);
    void setTitle(int column, const QString &title);

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QList<CardColumn> m_columns;
    QList<CardRow> m_rows;
};

} // namespace Podhatch
