#pragma once

#include <QDialog>
#include <QKeySequence>

namespace Podhatch {

// Every key, by where it works. A test compares the list with the window's real actions.
class ShortcutSheet : public QDialog
{
    Q_OBJECT

public:
    struct Entry
    {
        QString text;
        QList<QKeySequence> keys;
    };
    struct Section
    {
        QString title;
        QList<Entry> entries;
    };

    explicit ShortcutSheet(QWidget *parent);

    static QList<Section> sections();
};

} // namespace Podhatch
