#pragma once

#include "core/shell/shellrecord.h"
#include "ui/kit/notice.h"

namespace Podhatch {

class Desk;

// Offers, in the window's tray, the shells that were left running: at the start, and when the user detaches one.
// It asks no cluster, so it starts no login.
class DetachedNotice : public Notice
{
    Q_OBJECT

public:
    explicit DetachedNotice(Desk &desk);

    static DetachedNotice &of(Desk &desk);
    void offer(const QList<ShellRecord> &shells);
    void withdraw(const QByteArray &id);

private:
    void refresh();

    Desk &m_desk;
    QList<ShellRecord> m_shells;
};

void attachTo(Desk &desk, const ShellRecord &shell); // In a new tab.

} // namespace Podhatch
