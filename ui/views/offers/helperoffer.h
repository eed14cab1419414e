#pragma once

#include "core/leasedfiles/leasedfilesystem.h"
#include "ui/kit/notice.h"

class QFormLayout;
class QLineEdit;

namespace Podhatch {

class Desk;

// Says what a helper pod for a claim's or a node's files would be, and gives the place the user's leave for one.
class HelperOffer : public Notice
{
    Q_OBJECT

public:
    explicit HelperOffer(Desk &desk, QWidget *parent = nullptr);

    // Without a reason, it is the user who has asked for a helper.
    void offer(const FileSystemPtr &system, const std::optional<Error> &reason);

private:
    HelperLeave usualLeave() const;
    QLineEdit *addField(QFormLayout &form, const QString &label, const char *objectName, const QString &text);
    void start();
    void grant(const HelperLeave &leave);

    Desk &m_desk;
    FileSystemPtr m_system;
    bool m_isPreferred = false;
    QLineEdit *m_image = nullptr;
    QLineEdit *m_detail = nullptr; // The namespace for a node, and the user for a claim.
};

} // namespace Podhatch
