#pragma once

#include <QPointer>
#include <QSplitter>

class QBoxLayout;

namespace Podhatch {

// The window's three columns: the sidebar, the table with the tools under it, and the details. Only the user changes
// their sizes; nothing that comes and goes inside a side column does.
//
// A narrow window has room for one side column. That is the sidebar, until the user asks for the details.
class Frame : public QSplitter
{
    Q_OBJECT

public:
    enum class Side { Sidebar, Details };

    void setSidebarHead(QWidget *head);
    void setTools(QWidget *tools);
    void setStripe(const QColor &colour); // Above the table. It may be invalid.
    QList<const QWidget *> parts() const; // The sidebar, the table, the tools and the details.
    QBoxLayout *foot() const; // Of the details' column, or else the sidebar's. Null if neither is on screen.

    void want(Side side, bool isWanted);
    bool wants(Side side) const { return side == Side::Sidebar ? m_wantsSidebar : m_wantsDetails; }
    bool shows(Side side) const; // Unless the tools are maximised.
    void setHasDetails(bool has);

    bool hasTools() const { return m_tools && !m_tools->isHidden(); }
    bool isMaximised() const { return m_isMaximised; }
    void setMaximised(bool isMaximised); // The tools, over everything else.

    QByteArray saveRows() const { return m_rows->saveState(); }
    void restore(const QByteArray &columns, const QByteArray &rows);

    QSize minimumSizeHint() const override;

signals:
    void arranged();

protected:
    explicit Frame(QWidget *parent);
    void fill(QWidget *sidebar, QWidget *tables, QWidget *details);

    QSplitterHandle *createHandle() override;
    void resizeEvent(QResizeEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    class Column;

    void arrange();

    Column *m_sidebarColumn;
    Column *m_tableColumn;
    Column *m_detailsColumn;
    QSplitter *m_rows;
    QPointer<QWidget> m_tools;
    bool m_wantsSidebar = true;
    bool m_wantsDetails = true;
    bool m_prefersDetails = false;
    bool m_hasDetails = true;
    bool m_isNarrow = false;
    bool m_isMaximised = false;
};

} // namespace Podhatch
