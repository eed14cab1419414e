#pragma once

#include "core/resources/resourcequery.h"
#include "ui/kit/theme.h"

#include <QFrame>
#include <QIcon>

#include <functional>

class QLineEdit;
class QTreeWidget;

namespace Podhatch {

class TextLabel;

// Finds anything by a few letters of its name. Only typing changes the order of the list: what is added later goes
// below the rows that are there.
class CommandPalette : public QFrame
{
    Q_OBJECT

public:
    struct Entry
    {
        QString text;
        QString category; // It is searched too, so "namespace shop" finds only that.
        QByteArray iconName;
        std::function<void()> run;
        QStringList aliases = {};
        QString note = {};
        QIcon icon = {}; // In place of the named one.
    };
    // There may be very many, so they are kept as names alone.
    struct Objects
    {
        QString category;
        QByteArray iconName;
        QList<NameList::Name> names;
        std::function<void(const NameList::Name &)> open;
    };

    explicit CommandPalette(QWidget *window);

    void addEntries(const QList<Entry> &entries);
    void addCommands(const QList<QAction *> &actions); // Those that can be used now.
    void addObjects(const Objects &objects);
    // What the search for objects is doing, or what it has left out.
    void setProgress(bool isSearching, const QString &remark, Tone tone = Tone::Muted);

signals:
    void typingBegan();

protected:
    void paintEvent(QPaintEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Match
    {
        auto operator<=>(const Match &) const = default;

        int distance;
        int group; // In m_objects, or -1 for m_entries.
        int index;
    };

    void search();
    std::vector<Match> allMatches() const;
    void findIn(int group, std::vector<Match> &found) const;
    void append(std::vector<Match> found, size_t most);
    Entry entryOf(const Match &match) const;
    void updateEmptiness();
    void runCurrent();

    QList<Entry> m_entries;
    QList<Objects> m_objects;
    QList<Match> m_shown;
    QLineEdit *m_field;
    QTreeWidget *m_list;
    TextLabel *m_emptiness;
    TextLabel *m_remark;
    bool m_hasTyped = false;
    bool m_isSearching = false;
    bool m_runsFirstMatch = false;
};

} // namespace Podhatch
