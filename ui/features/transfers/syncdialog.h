#pragma once

#include "core/transfer/transfer.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace Podhatch {

class Notice;
class PathResultView;
class TextLabel;

// Shows what a sync between two folders would do, and lets the user start it.
class SyncDialog : public QDialog
{
    Q_OBJECT

public:
    SyncDialog(CopyRequest request, QWidget *parent);

signals:
    // It deletes nothing that the preview did not show.
    void confirmed(const Podhatch::CopyRequest &request, const Podhatch::Consent &consent, bool keepsWatching);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    Result<Excludes> typedExcludes() const;
    void preview();
    void showPreview();
    void confirm(const Consent &consent);

    CopyRequest m_request;
    std::unique_ptr<Transfer> m_preview; // Null while the patterns are being typed, or are wrong.
    QTimer m_typing;
    TextLabel *m_from;
    TextLabel *m_to;
    QLineEdit *m_excludes;
    QCheckBox *m_delete;
    QCheckBox *m_watch;
    Notice *m_notice;
    PathResultView *m_paths;
    QStackedWidget *m_pages;
    TextLabel *m_summary;
    QPushButton *m_start = nullptr;
    QPushButton *m_cancel = nullptr;
};

} // namespace Podhatch
