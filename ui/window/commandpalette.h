#pragma once

#include <QFrame>
#include <QIcon>

#include <functional>

class QLineEdit;
class QTreeWidget;

namespace Podhatch {

// Finds anything by a few letters of its name.
class CommandPalette : public QFrame
{
    Q_OBJECT

public:
    struct Entry
    {
        QString text;
        QString category; // It is searched too, so "namespace shop" finds only that.
        const char *iconName;
        std::function<void()> run;
        QStringList aliases = {};
        QString note = {};
    };

    explicit CommandPalette(QWidget *window);

    void addEntries(const QList<Entry> &entries);
    void addCommands(const QList<QAction *> &actions); // Those that can be used now.

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void search();
    void runCurrent();

    QList<Entry> m_entries;
    QLineEdit *m_field;
    QTreeWidget *m_list;
};

} // namespace Podhatch
