#pragma once

#include <QRect>
#include <QTimer>

class QAbstractScrollArea;

namespace Podhatch {

// Gives a screen reader the lines that a view has on screen, and tells it what changes. The view scrolls to the rest.
// It does no work unless a screen reader is listening. Make it before anything else in the view's constructor.
class AccessibleText : public QObject
{
    Q_OBJECT

public:
    enum class Role { Terminal, Log };

    // Among the lines on screen: a row, and a place in that row's text.
    struct Spot
    {
        qsizetype row = 0;
        qsizetype offset = 0;
    };
    struct Page
    {
        QString text() const { return rows.join(u'\n'); }
        int offsetOf(Spot spot) const; // A spot before or after the page gives its start or its end.
        Spot spotAt(int offset) const;

        QList<qint64> numbers; // Of each row's line. They rise, and stay with their lines as the view scrolls.
        QStringList rows;
        Spot caret = {};
        Spot selectionStart = {};
        Spot selectionEnd = {};
    };

    AccessibleText(QAbstractScrollArea &view, Role role);

    Role role() const { return m_role; }
    void noteChange(); // The view calls it whenever it paints.

    virtual Page page() const = 0;
    virtual QRect rectOf(Spot spot) const = 0; // In the viewport, as is the point below.
    virtual Spot spotAt(QPoint point) const = 0;
    virtual void select(Spot from, Spot to) = 0;

private:
    void announce();

    const Role m_role;
    Page m_announced;
    QTimer m_due;
};

} // namespace Podhatch
