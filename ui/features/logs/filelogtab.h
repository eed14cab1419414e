#pragma once

#include "core/filetools/filetail.h"
#include "ui/features/logs/logframe.h"

class QComboBox;

namespace Podhatch {

// A growing file of any place, shown as a log.
class FileLogTab : public LogFrame, public HasSubject
{
    Q_OBJECT

public:
    FileLogTab(Desk &desk, FileSystemPtr system, QByteArray path, QWidget *parent = nullptr);

    Subject subject() const override;
    void updateLabels() override;

private:
    QString nameToSave() const override;
    void restart();
    void updateStatus();

    const FileSystemPtr m_system;
    const QByteArray m_path;
    QComboBox *m_range;
    std::unique_ptr<FileTail> m_tail;
    std::optional<std::pair<WatchState, bool>> m_shown; // With whether there were lines.
};

} // namespace Podhatch
