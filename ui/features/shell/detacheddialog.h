#pragma once

#include "core/shell/shellrecord.h"

#include <QDialog>

class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace Podhatch {

class Desk;
class Notice;
class PageStack;

// Lists the lasting shells that no terminal has, to attach to one or end it. It asks only the context on show what its
// shells run, so that it starts no login.
class DetachedDialog : public QDialog
{
    Q_OBJECT

public:
    DetachedDialog(Desk &desk, ClusterPtr onShow, QWidget *parent);

private:
    enum Column { Place, Context, State, KeptFor };

    void addShell(const ShellRecord &shell);
    void inspect(QTreeWidgetItem *row);
    void markGone(QTreeWidgetItem *row, const QString &state, const QString &reason = {});
    void attach();
    void askToEnd();
    void end(QTreeWidgetItem *row);
    void updateButtons();
    const ShellRecord &shellOf(const QTreeWidgetItem *row) const;

    Desk &m_desk;
    const ClusterPtr m_onShow;
    const QString m_folder;
    QList<ShellRecord> m_shells; // In the order of the rows.
    QTreeWidget *m_list;
    Notice *m_page;
    PageStack *m_pages;
    Notice *m_notice;
    QPushButton *m_attach = nullptr;
    QPushButton *m_end = nullptr;
};

} // namespace Podhatch
