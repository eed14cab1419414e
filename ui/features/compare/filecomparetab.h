#pragma once

#include "core/filetools/filecomparison.h"
#include "ui/commands/actionset.h"

namespace Podhatch {

class DiffView;
class PageStack;
class ProblemNotice;

// How a file of any place differs from one on this computer.
class FileCompareTab : public QWidget, public HasSubject
{
    Q_OBJECT

public:
    FileCompareTab(Desk &desk, FileSystemPtr system, QByteArray path, QByteArray localPath);

    Subject subject() const override;

private:
    void compare();
    void present(const FileComparison &comparison);

    const FileSystemPtr m_system;
    const QByteArray m_path;
    const QByteArray m_localPath;
    ProblemNotice *m_page;
    DiffView *m_diff;
    PageStack *m_pages;
    QPointer<QObject> m_comparing;
};

} // namespace Podhatch
