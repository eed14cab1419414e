#pragma once

#include "core/hops/programs/hopquestions.h"
#include "ui/kit/notice.h"

namespace Podhatch {

// One question of ssh: for a passphrase or a code, or about a host key. It never takes the keys from a terminal.
class HopPrompt : public Notice
{
    Q_OBJECT

public:
    // As a banner in `banners`, or else above the dialog that would keep the user from that. Delete the result to
    // withdraw it.
    static QWidget *put(const HopQuestion &question, QLayout &banners);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    explicit HopPrompt(HopQuestion question);

    void ask();
    QWidget *addField();
    void answer(const QString &text);

    const HopQuestion m_question;
};

} // namespace Podhatch
