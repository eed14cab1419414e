#pragma once

#include "ui/commands/desk.h"

namespace Podhatch {

class Notice;

// In the table's place while no context is on show: why not, and the ways to get one.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(Desk &desk, QWidget *parent = nullptr);

    void present(const Error &reason);

private:
    void addHeader();

    Desk &m_desk;
    Notice *m_notice;
};

} // namespace Podhatch
