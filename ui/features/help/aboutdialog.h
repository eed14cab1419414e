#pragma once

#include <QDialog>

namespace Podhatch {

class Workspace;

// What a bug report needs to say about this copy.
class AboutDialog : public QDialog
{
    Q_OBJECT

public:
    AboutDialog(const Workspace &workspace, QWidget *parent);
};

} // namespace Podhatch
