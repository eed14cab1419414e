#pragma once

#include "ui/commands/command.h"

#include <QDialog>

namespace Podhatch {

// The keys of every command, by where they work.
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

    ShortcutSheet(const CommandList &commands, QWidget *parent);

    static QList<Section> sections(const CommandList &commands);
};

} // namespace Podhatch
